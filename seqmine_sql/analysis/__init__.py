"""After mining: who matched, how long it took, what comes next, and what differs. The work is in sql/analysis/."""
