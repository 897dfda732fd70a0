package dev.spoor.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Processor time so far, user and system together, from Linux's /proc. Elsewhere it is NaN. */
final class CpuSeconds {
    private static final double TICKS_PER_SECOND = 100;
    private static final int OWN_USER_TIME = 14;
    private static final int ENDED_CHILDREN_USER_TIME = 16;
    private static final int ENDED_CHILDREN_SYSTEM_TIME = 17;

    private CpuSeconds() {}

    /** Of the programs that this JVM has run to their end. */
    static double ofEndedChildren() {
        return read(ProcessHandle.current().pid(), ENDED_CHILDREN_USER_TIME);
    }

    /** Of a server, with all the processes that it has and has had. */
    static double ofServer(long pid) {
        while (true) {
            List<Long> children = childrenOf(pid);
            double seconds = read(pid, OWN_USER_TIME)
                    + children.stream()
                            .mapToDouble(child -> read(child, OWN_USER_TIME))
                            .sum();
            // A child that ended meanwhile was counted twice, or not at all.
            if (children.equals(childrenOf(pid))) {
                return seconds;
            }
        }
    }

    private static List<Long> childrenOf(long pid) {
        return ProcessHandle.of(pid)
                .orElseThrow()
                .children()
                .map(ProcessHandle::pid)
                .sorted()
                .toList();
    }

    /** Fields are numbered as in proc(5). The second is the program's name, which may hold spaces. */
    private static double read(long pid, int firstField) {
        try {
            String stat = Files.readString(Path.of("/proc", String.valueOf(pid), "stat"));
            String[] fromThird = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
            return IntStream.rangeClosed(firstField, ENDED_CHILDREN_SYSTEM_TIME)
                            .mapToLong(field -> Long.parseLong(fromThird[field - 3]))
                            .sum()
                    / TICKS_PER_SECOND;
        } catch (IOException e) {
            return Double.NaN;
        }
    }
}
