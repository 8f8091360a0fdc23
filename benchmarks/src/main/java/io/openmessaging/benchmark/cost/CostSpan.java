package io.openmessaging.benchmark.cost;

/** A stretch of wall-clock time, in epoch milliseconds, and the messages that moved in it. */
record CostSpan(long from, long to, double messages) {}
