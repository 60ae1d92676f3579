// Pyodide as it comes, used well: in a worker, with NumPy fetched while the interpreter starts.
const wheel = fetch("numpy.whl").then((response) => response.arrayBuffer());
const { loadPyodide } = await import("./pyodide.mjs");
const python = await loadPyodide();
python.unpackArchive(await wheel, "zip", { extractDir: "/lib/python3.14/site-packages" });
postMessage(
  python.runPython(`
import numpy as np
float(np.mean((0.0 * np.array([1.0, 3.0]) - np.array([3.0, 9.0])) ** 2))
`),
);
self.onmessage = ({ data: code }) => postMessage(python.runPython(code));
