// The player of the stand-in LMS. What reaches the server follows Moodle's mod/scorm: its two data models
// and request.js.

window.launch = (href, version, stored, refusing) => {
  const old = version === "1.2";
  const runTime = new (old ? Scorm12API : Scorm2004API)({ logLevel: 5 });
  const prefix = old ? "LMS" : "";
  const finish = old ? "Finish" : "Terminate";
  const status = old ? "cmi.core.lesson_status" : "cmi.completion_status";
  const finished = ["completed", "passed", "failed"].includes(stored[status]);
  runTime.loadFromFlattenedJSON({
    [old ? "cmi.core.entry" : "cmi.entry"]: status in stored ? "resume" : "ab-initio",
    [old ? "cmi.core.lesson_mode" : "cmi.mode"]: finished ? "review" : "normal",
    ...stored,
  });
  const lms = { calls: [], errors: [], arrived: [], committed: { ...stored }, refusing, failing: 0 };
  window.lms = lms;
  const current = { ...stored };
  const takenAsSent = { ...stored };

  function commit() {
    const values = Object.fromEntries(
      Object.entries(current).filter(([name, value]) => takenAsSent[name] !== value),
    );
    // 1.2 counts them as sent before the request goes. 2004 always compares with the values at the launch.
    if (old) Object.assign(takenAsSent, values);
    // A request that cannot leave is tried as a beacon, which counts as a success.
    if (lms.unreachable || !navigator.onLine) return true;
    if (lms.failing > 0) {
      lms.failing--;
      return false;
    }
    Object.assign(lms.committed, values);
    lms.arrived.push({ at: performance.timeOrigin + performance.now(), values });
    return true;
  }

  const api = {};
  window[old ? "API" : "API_1484_11"] = api;
  let failed = false;
  api[`${prefix}GetLastError`] = () => (failed ? "101" : runTime[`${prefix}GetLastError`]());
  for (const name of ["Initialize", "GetValue", "SetValue", "Commit", finish]) {
    api[prefix + name] = (...values) => {
      const [element, value] = values;
      failed = lms.refusing.includes(name);
      if (failed) return name === "GetValue" ? "" : "false";
      lms.calls.push([name, ...values]);
      const result = runTime[prefix + name](...values);
      const error = runTime[`${prefix}GetLastError`]();
      const notSetYet = !old && name === "GetValue" && error === "403";
      const tooLong = old && element === "cmi.suspend_data" && value?.length > 4096;
      const isScore = old && element.includes(".score.");
      if ((error !== "0" && !notSetYet) || tooLong) {
        lms.errors.push([name, ...values, error]);
      } else if (name === "SetValue") {
        // A score is held as a number, so "100.0" is no change from "100".
        current[element] = isScore ? String(Number(value)) : value;
      } else if (name === "Commit" || name === finish) {
        if (old && name === finish) current[status] ??= "completed";
        failed = !commit();
        return String(!failed);
      }
      return /score.raw/.test(element) && name === "GetValue" && result ? Number(result) : result;
    };
  }
  const frame = Object.assign(document.createElement("iframe"), { src: href, title: "Package" });
  frame.style = "display: block; width: 100%; height: 100vh; border: 0";
  document.body.replaceChildren(frame);
};
