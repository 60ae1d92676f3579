// Writes pycore, and what it imports beyond the image, to OUT.
import { python } from "./restored.mjs";

python.pyimport("compiling_pycore").write_parts();
