// Has micropip choose wheels for the job's requirements, and writes them to OUT.
import { loadPyodide } from "pyodide";
import { job, mount, options } from "./host.mjs";

// micropip reports an index that cannot be reached as a package that does not exist.
let networkFailed = false;
const { fetch } = globalThis;
globalThis.fetch = async (...request) => {
  const response = await fetch(...request).catch(() => new Response(null, { status: 503 }));
  networkFailed ||= response.status >= 500;
  return response;
};

const python = await loadPyodide(options);
mount(python, { "/wheels": job.wheels });
await python.pyimport("resolving").resolve(JSON.stringify(job), () => networkFailed);
process.exit(0);
