# rpart as a learner. learners.py describes the requests.
library(rpart)

load_table <- function(n_rows, n_levels) {
  cells <- matrix(readBin("table.bin", "double", n_rows * (length(n_levels) + 1)), n_rows)
  cells[is.nan(cells)] <- NA
  columns <- lapply(seq_along(n_levels), function(i) {
    if (n_levels[i]) factor(as.integer(cells[, i]), levels = 0:(n_levels[i] - 1)) else cells[, i]
  })
  names(columns) <- c(paste0("x", seq_len(length(columns) - 1)), "y")
  rows <<- as.data.frame(columns)
  folds <<- cells[, ncol(cells)]
  0
}

n_leaves <- function(tree) sum(tree$frame$var == "<leaf>")

grow <- function(criterion, depth) {
  control <- rpart.control(
    minsplit = 2, minbucket = 1, cp = -1, xval = 0, maxcompete = 0,
    maxsurrogate = if (anyNA(rows)) 5 else 0, maxdepth = if (depth) depth else 30
  )
  split <- list(split = if (criterion == "entropy") "information" else "gini")
  start <- Sys.time()
  tree <- rpart(y ~ ., rows, parms = split, control = control, y = FALSE)
  c(as.numeric(Sys.time() - start, units = "secs"), n_leaves(tree))
}

score <- function(fold) {
  tree <- rpart(y ~ ., rows[folds != fold, ], xval = 0)
  c(n_leaves(tree), predict(tree, rows[folds == fold, ], type = "vector") - is.factor(rows$y))
}

requests <- file("stdin", "r")
cat("rpart", format(packageVersion("rpart")), "\n")
while (length(line <- readLines(requests, 1))) {
  words <- strsplit(line, " ")[[1]]
  numbers <- suppressWarnings(as.integer(words[-1]))
  cat(switch(words[1],
    load = load_table(numbers[1], numbers[-1]),
    tidy = length(gc()),
    grow = grow(words[2], numbers[2]),
    score = score(numbers[1])
  ), "\n")
  flush(stdout())
}
