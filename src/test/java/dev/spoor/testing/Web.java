package dev.spoor.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.Socket;
import java.net.URI;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Asks a server of the test's own. It writes the request itself, since the JDK's clients let nobody choose the Host. */
public record Web(URI address) {
    public record Answer(int status, String headers, String body) {
        public JsonNode json() {
            return Unchecked.get(() -> new ObjectMapper().readTree(body));
        }
    }

    /** Waits until a command has printed an address. */
    public static Web announcedIn(Supplier<String> output) {
        Supplier<Optional<String>> address = () -> Pattern.compile("http://127\\.0\\.0\\.1:\\d+/")
                .matcher(output.get())
                .results()
                .map(MatchResult::group)
                .findFirst();
        Await.until(() -> "an address in " + output.get(), () -> address.get().isPresent());
        return new Web(URI.create(address.get().orElseThrow()));
    }

    public Answer get(String path) {
        return ask("GET", path, address.getAuthority());
    }

    public Answer ask(String method, String path, String host) {
        return Unchecked.get(() -> {
            try (Socket socket = new Socket(address.getHost(), address.getPort())) {
                String request =
                        "%s %s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\n\r\n".formatted(method, path, host);
                socket.getOutputStream().write(request.getBytes(UTF_8));
                String whole = new String(socket.getInputStream().readAllBytes(), UTF_8);
                return new Answer(
                        Integer.parseInt(StringUtils.substringBetween(whole, " ")),
                        StringUtils.substringBefore(whole, "\r\n\r\n"),
                        StringUtils.substringAfter(whole, "\r\n\r\n"));
            }
        });
    }
}
