package dev.spoor.testing;

import java.net.InetAddress;
import java.net.ServerSocket;

/** Loopback ports for servers that a test names before it starts them. */
public final class Ports {
    private Ports() {}

    public static int free() {
        return Unchecked.get(() -> {
            try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            }
        });
    }
}
