/**
 * Workers over HTTP: the server on a client host, and the coordinator's end of it.
 * One versioned route carries every command, so a new command needs nothing here.
 */
@NullMarked
package io.openmessaging.benchmark.worker.http;

import org.jspecify.annotations.NullMarked;
