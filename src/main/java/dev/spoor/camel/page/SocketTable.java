package dev.spoor.camel.page;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Linux's table of TCP sockets. It tells which user is at the other end of a connection within this machine. */
record SocketTable(List<Path> files) {
    static final SocketTable OF_THIS_MACHINE =
            new SocketTable(List.of(Path.of("/proc/net/tcp"), Path.of("/proc/net/tcp6")));

    private static final int LOCAL = 1;
    private static final int REMOTE = 2;
    private static final int USER = 7;
    private static final int INODE = 9;

    /** Whether both ends are one user's. False where the system does not tell. */
    boolean hasOneUserBetween(int port, int otherPort) throws IOException {
        List<String> here = new ArrayList<>();
        List<String> there = new ArrayList<>();
        String end = ":%04X".formatted(port);
        String otherEnd = ":%04X".formatted(otherPort);
        for (Path file : files.stream().filter(Files::isReadable).toList()) {
            for (String line : Files.readAllLines(file)) {
                String[] socket = line.strip().split(" +", -1);
                // One that its process has closed has no inode, and may show as root's.
                if (socket[INODE].equals("0")) {
                    continue;
                }
                if (socket[LOCAL].endsWith(end) && socket[REMOTE].endsWith(otherEnd)) {
                    here.add(socket[USER]);
                } else if (socket[LOCAL].endsWith(otherEnd) && socket[REMOTE].endsWith(end)) {
                    there.add(socket[USER]);
                }
            }
        }
        return !here.isEmpty()
                && !there.isEmpty()
                && Stream.concat(here.stream(), there.stream()).distinct().count() == 1;
    }
}
