export default {
  starting: { loading: "Loading Python", python: "Starting Python" },
  stages: {
    busy: "Calculating",
    reading: "Reading the table",
    growing: "Growing the tree",
    pruning: "Pruning",
    validating: "Validating",
    predicting: "Predicting",
    searching: "Searching the tree",
    writing: "Writing",
  },
  restarted: {
    crashed: "Python stopped and was restarted. Your table, settings and edits are kept.",
    memory: "Python ran out of memory and was restarted. Your table, settings and edits are kept.",
  },
  reload: "Reload",
  update: "Update now",
  updateReady: "A new version is ready.",
  updateLater: "A new version is ready. It starts after you close this page and open it again.",
  download: "Download as one file for offline use",
  licences: "Licences",
};
