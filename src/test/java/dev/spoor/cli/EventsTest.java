package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.spoor.admin.Event;
import dev.spoor.admin.EventLog;
import dev.spoor.admin.Home;
import dev.spoor.camel.SpoorOperations;
import java.io.IOException;
import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class EventsTest {
    private static final String ODD = "茶\nshop stopped\u001b[2J\u2028";

    @AutoClose
    final ScratchHome home = new ScratchHome().with("routes/broken.yaml", "- from: [");

    @Test
    void eachEventStaysOnItsLineThoughTheRoutesAreBroken() {
        record();

        home.call("events")
                .assertDone()
                .hasLineCount(3)
                .containsPattern("(?m)^\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z  shop  conflict  first$")
                .containsSubsequence("first", "second", "茶\\nshop stopped\\u001b[2J\\u2028");
    }

    @Test
    void optionsChooseAmongThem() throws IOException {
        record();

        home.call("events", "--subscription", "shop", "--last", "1")
                .assertDone()
                .hasLineCount(1)
                .contains("second");
        String json = home.call("events", "--kind", "EXIT", "--json").out();
        assertThat(json).hasLineCount(1);
        assertThat(new ObjectMapper().readTree(json).get("message").asText()).isEqualTo(ODD);
        assertThat(home.call("events", "--subscription", "crm", "--kind", "skip")
                        .assertStatus(0)
                        .err())
                .contains("conflict of shop, exit of crm");
        home.call("events", "--subscription", "shpo").assertRefused().contains("Did you mean shop?");
        home.call("events", "--kind", "eror").assertRefused().contains("Did you mean error?");
        home.call("events", "--last", "0").assertRefused().contains("--last");
    }

    @Test
    void aSubscriptionWithNoEventIsKnownFromItsRoute() {
        home.with(
                "routes/broken.yaml", ScratchHome.route("quiet", "jdbc:postgresql:shop", "jdbc:postgresql:warehouse"));

        assertThat(home.call("events", "--subscription", "quiet")
                        .assertStatus(0)
                        .err())
                .contains("There are no events");
    }

    @Test
    void aHomeThatNeverRanHasNoneAndStaysAsItIs() {
        assertThat(home.call("events").assertStatus(0).err()).contains("There are no events");
        assertThat(home.files()).doesNotContain("state");
        Call.spoor("events", "--home", home.folder().resolve("nope"))
                .assertRefused()
                .contains("There is no folder");
    }

    @Test
    void aHostApplicationReadsThemToo() throws Exception {
        record();
        try (CamelContext host = new DefaultCamelContext()) {
            host.getPropertiesComponent()
                    .addInitialProperty(SpoorOperations.HOME, home.folder().toString());

            assertThat(new SpoorOperations(host).events())
                    .extracting(Event::message)
                    .containsExactly("first", "second", ODD);
        }
    }

    private void record() {
        new EventLog(new Home(home.folder()), "shop").record("conflict", List.of("first", "second"));
        new EventLog(new Home(home.folder()), "crm").record("exit", List.of(ODD));
    }
}
