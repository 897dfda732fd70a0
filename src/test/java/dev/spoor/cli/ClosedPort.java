package dev.spoor.cli;

import dev.spoor.testing.Unchecked;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;

/** A loopback port that refuses connections. It is bound, so that no other program takes it meanwhile. */
final class ClosedPort implements AutoCloseable {
    private final Socket socket = new Socket();

    ClosedPort() {
        Unchecked.run(() -> socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)));
    }

    String address() {
        return "127.0.0.1:" + socket.getLocalPort();
    }

    String url() {
        return "jdbc:postgresql://" + address() + "/shop?user=spoor&password=hunter2";
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
