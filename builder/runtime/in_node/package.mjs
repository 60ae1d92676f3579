// Writes one package to OUT as bytecode, or else the modules of the standard library that packages import.
import { SITE_PACKAGES } from "../../../site_template/scripts/python/worker/image.js";
import { job } from "./host.mjs";
import { python } from "./restored.mjs";

// Matplotlib imports numpy.ma, whose source insists on docstrings that the image leaves out.
python.mountNodeFS("/numpy.ma", `${job.parts}/numpy.ma${SITE_PACKAGES}/numpy`);
python.runPython("import numpy; numpy.__path__.insert(0, '/numpy.ma')");
python.pyimport("compiling_package")[job.stdlib ? "write_stdlib" : "write_package"](JSON.stringify(job));
