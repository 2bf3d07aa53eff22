export default {
  missing: "Part of this page could not be downloaded. Check your connection, then try again.",
  damaged: "Part of this page is damaged. Reload it. If it is a file, copy or download it again.",
  unsupported:
    "This browser cannot run Python. Open the page in a recent Chrome, Edge, Firefox or Safari.",
  memory:
    "The browser ran out of memory. Close other tabs, or try fewer rows, fewer columns or a depth limit.",
  crashed: "Python stopped twice on this step. Try fewer rows, fewer columns or a depth limit.",
  stopped: "Python could not start, so nothing can be calculated. See the message at the top.",
  unreadable: "The file could not be read. It may have been moved or changed. Open it again.",
  bug: "This step failed because of a fault in the program. Your table and settings are kept: undo the last change, or save and reload.",
};
