// Has micropip choose wheels for the job's requirements, and writes them to OUT.
import { loadPyodide } from "pyodide";
import { job, mount, options } from "./host.mjs";

const REFUSED = 3;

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
const refusal = await python.pyimport("resolving").resolve(JSON.stringify(job), () => networkFailed);
if (refusal) console.log(refusal);
process.exit(refusal ? REFUSED : 0);
