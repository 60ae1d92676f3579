// For a page that frames this course's lessons: fits each frame to its contents. Put it before the frames.
((course) => {
  addEventListener("message", ({ data, source }) => {
    for (const frame of document.querySelectorAll("iframe")) {
      if (frame.contentWindow !== source || !frame.src.startsWith(course)) continue;
      if (data?.subject === "lti.scrollToTop") frame.scrollIntoView();
      if (data?.subject === "lti.frameResize" && Number.isFinite(data.height))
        frame.style.height = `${data.height}px`;
    }
  });
})(new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src).href);
