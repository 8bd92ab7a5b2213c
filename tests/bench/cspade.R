# Rscript cspade.R ROWS OUTPUT FRACTION [MAX_GAP]: load, time one cspade() call, write SPMF patterns.
suppressMessages(library(arulesSequences))
arguments <- commandArgs(trailingOnly = TRUE)
call_file <- Sys.getenv("BENCH_CALL_FILE")
setwd(dirname(call_file))  # cspade() leaves files behind when it is stopped

rows <- scan(arguments[1], list(id = 0L, time = 0L, item = 0L), quiet = TRUE)
opens <- c(TRUE, diff(rows$id) != 0 | diff(rows$time) != 0)
items <- factor(rows$item)
baskets <- as(Matrix::sparseMatrix(i = as.integer(items), j = cumsum(opens)), "transactions")
itemLabels(baskets) <- levels(items)
transactionInfo(baskets) <- data.frame(sequenceID = rows$id[opens], eventID = rows$time[opens])

# The default size limits of 10 would truncate the answer.
parameter <- list(support = as.numeric(arguments[3]), maxsize = 1000L, maxlen = 1000L)
if (length(arguments) > 3) parameter$maxgap <- as.integer(arguments[4])

invisible(file.create(call_file))
seconds <- system.time(found <- cspade(baskets, parameter, tmpdir = getwd()), gcFirst = FALSE)[["elapsed"]]
cat(seconds, file = call_file)

lines <- character()
if (length(found)) {
  patterns <- gsub(",", " ", gsub("\\},?", " -1 ", gsub("[<{>]", "", labels(found))))
  lines <- sprintf("%s#SUP: %.0f", patterns, quality(found)$support * length(unique(rows$id)))
}
writeLines(lines, arguments[2])
