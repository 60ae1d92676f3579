// Pyodide as it comes, used well: in a worker, with the packages fetched while the interpreter starts.
const plot = fetch("plot.py").then((response) => response.text());
const { loadPyodide } = await import("./pyodide.mjs");
const python = await loadPyodide({ packages: ["matplotlib", "pandas"], env: { MPLBACKEND: "agg" } });
python.runPython(await plot);
postMessage(python.runPython("import io; plt.savefig(png := io.BytesIO(), dpi=200); png.tell()"));
