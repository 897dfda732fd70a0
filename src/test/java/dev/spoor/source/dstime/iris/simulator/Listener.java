package dev.spoor.source.dstime.iris.simulator;

import dev.spoor.source.dstime.iris.simulator.Wire.Request;
import dev.spoor.testing.Unchecked;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** Serves the simulator on the loopback address, to a Spoor that runs as a process of its own. */
final class Listener {
    private final ServerSocket socket = Unchecked.get(() -> new ServerSocket(0, 0, InetAddress.getLoopbackAddress()));

    Listener(Simulator server) {
        inBackground(() -> {
            try {
                while (true) {
                    Socket client = socket.accept();
                    inBackground(() -> serve(client, new Wire.Direct(server)));
                }
            } catch (IOException closed) {
                // The test is over.
            }
        });
    }

    int port() {
        return socket.getLocalPort();
    }

    void close() {
        Unchecked.run(socket::close);
    }

    private static void serve(Socket client, Wire.Direct job) {
        try (client) {
            Wire.Remote remote = new Wire.Remote(client);
            while (true) {
                remote.write(job.send((Request) remote.read()));
            }
        } catch (IOException | ClassNotFoundException gone) {
            job.close();
        }
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "simulated IRIS");
        thread.setDaemon(true);
        thread.start();
    }
}
