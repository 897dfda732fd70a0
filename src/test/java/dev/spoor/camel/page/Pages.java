package dev.spoor.camel.page;

import dev.spoor.testing.Await;
import dev.spoor.testing.Web;
import org.apache.camel.CamelContext;

/** Gives a running context its page, as a host application would. */
final class Pages {
    private Pages() {}

    static StatusPage add(CamelContext context, int port) {
        context.getPropertiesComponent().addOverrideProperty(PageOptions.PORT, String.valueOf(port));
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
