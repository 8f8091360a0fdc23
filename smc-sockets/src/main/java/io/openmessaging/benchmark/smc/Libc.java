package io.openmessaging.benchmark.smc;

import com.sun.jna.LastErrorException;
import com.sun.jna.Library;
import com.sun.jna.Native;

/** The system calls that Java has no way to make. Loaded on first use, so a JVM that never asks for SMC pays nothing. */
interface Libc extends Library {
    Libc CALLS = Native.load("c", Libc.class);

    int socket(int domain, int type, int protocol) throws LastErrorException;

    int dup2(int from, int to) throws LastErrorException;

    int close(int descriptor);
}
