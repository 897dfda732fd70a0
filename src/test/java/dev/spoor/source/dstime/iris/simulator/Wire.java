package dev.spoor.source.dstime.iris.simulator;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.net.Socket;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A connection's way to its job: a call in the same JVM, or a socket from another. */
interface Wire {
    record Request(String sql, List<String> parameters) implements Serializable {}

    record Reply(
            List<List<String>> rows,
            boolean integerIds,
            @Nullable SqlError error) implements Serializable {
        static final Reply DONE = new Reply(List.of(), false, null);
    }

    Reply send(Request request) throws IOException, ClassNotFoundException;

    void close() throws IOException;

    /** The first request is the login: the user, with the password as its parameter. */
    final class Direct implements Wire {
        private final Simulator server;
        private @Nullable Job job;

        Direct(Simulator server) {
            this.server = server;
        }

        @Override
        public Reply send(Request request) {
            synchronized (server) {
                try {
                    if (job != null) {
                        return new Statements(job, new SqlText(request.sql(), request.parameters())).run();
                    } else if (!request.parameters().equals(List.of(Simulator.PASSWORD))) {
                        throw new SqlError(SqlError.ACCESS_DENIED, "Access Denied");
                    }
                    job = server.startJob(request.sql());
                    return Reply.DONE;
                } catch (SqlError failure) {
                    return new Reply(List.of(), false, failure);
                }
            }
        }

        @Override
        public void close() {
            synchronized (server) {
                if (job != null) {
                    job.end();
                }
            }
        }
    }

    /** One end of a socket. */
    final class Remote implements Wire {
        private final Socket socket;
        private final ObjectOutputStream out;
        private final ObjectInputStream in;

        Remote(Socket socket) throws IOException {
            this.socket = socket;
            socket.setTcpNoDelay(true);
            out = new ObjectOutputStream(socket.getOutputStream());
            in = new ObjectInputStream(socket.getInputStream());
        }

        void write(Serializable message) throws IOException {
            out.reset();
            out.writeObject(message);
            out.flush();
        }

        Object read() throws IOException, ClassNotFoundException {
            return in.readObject();
        }

        @Override
        public synchronized Reply send(Request request) throws IOException, ClassNotFoundException {
            write(request);
            return (Reply) read();
        }

        @Override
        public void close() throws IOException {
            socket.close();
        }
    }
}
