package dev.spoor.camel.page;

import dev.spoor.testing.Await;
import dev.spoor.testing.Web;
import org.apache.camel.CamelContext;
import org.junit.jupiter.api.condition.OS;

/** Gives a running context its page, as a host application would. */
final class Pages {
    private Pages() {}

    static StatusPage add(CamelContext context, int port) {
        context.getPropertiesComponent().addOverrideProperty(PageOptions.PORT, String.valueOf(port));
        // Only Linux tells the page that the test is its owner.
        context.getPropertiesComponent()
                .addOverrideProperty(PageOptions.PUBLIC, String.valueOf(!OS.LINUX.isCurrentOs()));
        return StatusPage.addTo(context);
    }

    static Web await(StatusPage page) {
        Await.until("the page to listen", () -> page.address().isPresent());
        return new Web(page.address().orElseThrow());
    }

    static Web open(CamelContext context) {
        return await(add(context, 0));
    }
}
