"""After mining: who matched, how long it took, what comes next, what differs. See sql/analysis/."""
