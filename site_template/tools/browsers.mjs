// The oldest browsers that a site works in. The bundles are written for them, and
// tests/test_browser_support.py holds the styles, the scripts and the docs to this list.
export const target = ["chrome112", "firefox121", "safari16.4"];
