package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spoor.trail.net.Address;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrailCommandTest extends BetweenDatabases {
    @Test
    void itShowsListsAndPurgesWhatARunHasWritten() throws IOException {
        writer("segmentSize: 1024");
        reader("");
        assertThat(trail("info").assertStatus(2).err()).contains("There is no trail in", "Run its writer first");
        assertThat(home.call("check").assertStatus(0).out()).contains("No writer has begun");
        assertThat(home.files()).noneMatch(file -> file.startsWith("state/trails"));
        home.catchUp().assertStatus(0);
        assertEqualSides();
        source.sql("update items set name = E'it''s\\n' || repeat('茶', 500); alter table items add n int");
        Files.delete(home.folder().resolve("routes/apply.yaml"));
        home.catchUp().assertStatus(0);

        trail("info")
                .assertDone()
                .contains("Entries   1 to ", "public.items: copied at")
                .containsPattern("Reader    shop .*, [1-9] behind");
        trail("list")
                .assertDone()
                .contains("copy  refresh public.items 1, insert public.items 1")
                .contains("alter  ALTER TABLE public.items ADD COLUMN n integer")
                .containsPattern("commit \\d+  update public.items 1")
                .doesNotContain("tea");
        trail("list", "--rows").assertDone().contains("insert public.items (id='1', name='tea')", "name='it''s\\n茶");
        trail("list", "--from", "2", "--to", "2").assertDone().hasLineCount(1).startsWith("2  ");
        trail("purge").assertDone().contains("Removed 0 segments");
        trail("purge", "--older-than", "0").assertDone().contains("The reader shop", "still needs it");
        trail("purge", "--forget", "nobody").assertRefused().contains("no reader nobody", "It knows: shop");
        trail("purge", "--older-than", "0", "--forget", "shop")
                .assertDone()
                .contains("Forgot the reader shop")
                .doesNotContain("still needs");
        Call.spoor("trail", "info", "--directory", home.folder().resolve("state/trails/shop"))
                .assertDone()
                .contains("Segments  1,", "which is purged", "none known");
        trail("info", "--trail", "other").assertRefused().contains("no trail other", "shop");
        trail("purge", "--older-than", "7").assertRefused().contains("36h or 7d");
        Call.spoor("trail").assertRefused().contains("info, list or purge");
    }

    /** Only check is called, which binds nothing, so a refusal that failed would not open a port. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            serve: "127.0.0.1:7410"                          | needs the option token
            serve: "127.0.0.1:7410", token: " "              | needs the option token
            serve: "0.0.0.0:7410", token: hunter2            | beyond loopback
            serve: "[::]:7410", token: hunter2               | requireTls=false
            serve: "7410", token: hunter2                    | HOST:PORT
            serve: "127.0.0.1:99999", token: hunter2         | HOST:PORT
            url: "http://127.0.0.1:7410", token: hunter2     | takes no url
            snapshot: never                                  | takes no snapshot
            retention: 7                                     | 36h or 7d
            retension: 7d                                    | has no option retension
            """)
    void aWrongOptionOfTheWriterIsRefused(String options, String message) {
        writer(options);

        Call check = home.call("check");

        assertThat(check.status()).isNotZero();
        assertThat(check.out() + check.err()).contains(message).doesNotContain("hunter2", "Exception");
    }

    @Test
    void aReaderDoesNotWaitForAWriterThatHasFailedBesideIt() {
        source.sql("create table keyless(line text)");
        writer("");
        reader("");

        home.catchUp().assertStatus(2);
    }

    @Test
    void tlsCanBeTurnedOff() {
        writer("serve: \"0.0.0.0:7410\", token: hunter2, requireTls: false");

        home.call("check").assertStatus(0);
    }

    @Test
    void aReaderNeedsTlsBeyondLoopbackToo() {
        assertThatThrownBy(() -> Address.toRead("reader", "http://127.0.0.1.example:7410")
                        .requireTlsBeyondLoopback("reader", "Write https"))
                .hasMessageContaining("beyond loopback");
        assertThatThrownBy(() -> Address.toRead("reader", "http://me:hunter2@127.0.0.1:7410"))
                .hasMessageContaining("option token")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aDirectoryThatIsAFileIsNamed() {
        writer("directory: routes/capture.yaml");

        assertThat(home.call("check").assertStatus(1).out()).contains("capture.yaml is a file");
        home.catchUp().assertStatus(2);
    }

    private Call trail(String command, String... more) {
        return Call.spoor(Stream.concat(Stream.of("trail", command, "--home", home.folder()), Stream.of(more))
                .toArray());
    }

    private void writer(String options) {
        route("capture", "cdc-postgres:" + source.name(), "url: \"" + source.url() + "\"", "cdc-trail:shop", options);
    }

    private void reader(String options) {
        route("apply", "cdc-trail:shop", options, "cdc-jdbc:warehouse", "url: \"" + target.url() + "\"");
    }

    private void route(String id, String from, String fromOptions, String to, String toOptions) {
        home.with("routes/" + id + ".yaml", """
                - route:
                    id: %s
                    from:
                      uri: "%s"
                      parameters: {%s}
                      steps:
                        - to: {uri: "%s", parameters: {%s}}
                """.formatted(id, from, fromOptions, to, toOptions));
    }
}
