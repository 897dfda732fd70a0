package dev.spoor.camel.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spoor.admin.Status.State;
import dev.spoor.testing.Await;
import dev.spoor.testing.Chromium;
import dev.spoor.testing.Database;
import dev.spoor.testing.Postgres;
import dev.spoor.testing.Replication;
import dev.spoor.testing.Web;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;

/** The page in a browser. One test, since starting the browser is most of its time. */
class StatusPageIT {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    /** The real answer, made as large as a big installation's. */
    private static final String MULTIPLY = """
            const real = fetch;
            window.fetch = async (...request) => {
              const page = await (await real(...request)).json();
              const many = (length, one) => Array.from({length}, (_, n) => ({...one, name: `${'long_'.repeat(12)}${n}`, updated: n}));
              page.subscriptions.unshift(...many(39, {...page.subscriptions[0], state: 'streaming'}));
              page.detail.tables = many(2000, page.detail.tables[0]);
              return Response.json(page);
            };""";

    @AutoClose("quit")
    final ChromeDriver browser = Chromium.open();

    @AutoClose
    final Database source = Postgres.source().createDatabase();

    @AutoClose
    final Database target = Postgres.target().createDatabase();

    @AutoClose
    final Replication replication = Replication.between(source, target).steps("cdc-filter:uselessdata?rule=0000");

    @Test
    void itFollowsASubscriptionFromItsCopyToItsEnd() throws SQLException {
        source.sql("""
                create table items(name text primary key);
                insert into items select 'item ' || n from generate_series(1, 50000) n;
                create table "%s"(id int primary key); insert into "%1$s" values (1); analyze""".formatted(MARKUP));
        target.sql("create table items(name text primary key constraint \"<b>plain</b>\" check (name like 'item%'))");
        Web web;
        try (Connection blocker = target.connect();
                Statement statement = blocker.createStatement()) {
            statement.execute("begin; lock table items in share mode");
            web = Pages.open(replication.start().context());
            replication.await(State.COPYING);
            browser.get(web.address().toString());
            awaitText("#state", "copying");
            assertThat(text("#copy")).containsPattern("table \\d of 2");
            assertThat(texts("#route .box strong")).containsExactly(source.name(), "uselessdata", source.name());
            statement.execute("commit");
        }

        replication.await(State.STREAMING);
        source.sql("insert into items values ('</p><script>alert(2)</script>')");
        replication.awaitStop();
        awaitText("#state", "failed");
        assertThat(browser.getTitle()).startsWith("1 failed");
        assertThat(text("#error"))
                .contains("<b>plain</b>", replication.status().error().culprit().position());
        assertThat(text("#events")).contains("<b>plain</b>");
        assertThat(texts("#tables td:nth-child(-n+2)"))
                .containsExactly("public." + MARKUP, "1", "public.items", "50,000");
        assertThat(texts("main :is(img, b, script)")).isEmpty();
        Await.until("a peak in the plot", () ->
                (Boolean) poll("return document.querySelector('#rate .line').getBBox().height > 0"));

        assertThatItCopesWithALargeInstallation();
        assertThatItFitsANarrowDarkWindow();
        assertThat(strings("return performance.getEntriesByType('resource').map(each => each.name)"))
                .isNotEmpty()
                .allMatch(url -> url.startsWith(web.address().toString()));
        assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();

        replication.stop();
        awaitText("#offline", "Spoor does not answer");
    }

    private void assertThatItCopesWithALargeInstallation() {
        browser.executeScript(MULTIPLY);
        awaitText("#table-count", "2,000");
        assertThat(texts("#subscriptions strong"))
                .hasSize(40)
                .first()
                .as("the failed one")
                .isEqualTo(source.name());
        assertThat(texts("#tables tr")).hasSize(100);

        browser.findElement(By.cssSelector("button[value=updated]")).click();
        assertThat(text("#tables td")).endsWith("_1999");
        browser.findElement(By.id("table-search")).sendKeys("_123");
        assertThat(texts("#tables tr")).hasSize(11);
        browser.findElement(By.id("subscription-search")).sendKeys("g_38");
        assertThat(texts("#subscriptions a")).hasSize(1);
    }

    private void assertThatItFitsANarrowDarkWindow() {
        for (String scheme : List.of("light", "dark")) {
            browser.executeCdpCommand(
                    "Emulation.setEmulatedMedia",
                    Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
            assertThat((String) browser.executeScript("return getComputedStyle(document.body).backgroundColor"))
                    .matches(scheme.equals("dark") ? "rgb\\(\\d\\d?,.*" : "rgb\\(2\\d\\d,.*");
        }
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 360, "height", 700, "deviceScaleFactor", 1, "mobile", false));
        assertThat((Long) browser.executeScript("return document.documentElement.scrollWidth"))
                .isLessThanOrEqualTo(360);
    }

    private void awaitText(String selector, String wanted) {
        Await.until(() -> wanted + " in " + text("body"), () -> {
            poll("");
            return text(selector).contains(wanted);
        });
    }

    /** Spares the wait for the page's own timer. */
    private Object poll(String script) {
        browser.executeAsyncScript("dispatchEvent(new Event('hashchange')); setTimeout(arguments[0], 200)");
        return browser.executeScript(script);
    }

    private String text(String selector) {
        return texts(selector).get(0);
    }

    private List<String> texts(String selector) {
        return strings("return [...document.querySelectorAll(arguments[0])].map(each => each.innerText)", selector);
    }

    private List<String> strings(String script, Object... arguments) {
        return ((List<?>) browser.executeScript(script, arguments))
                .stream().map(String::valueOf).toList();
    }
}
