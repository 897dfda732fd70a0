package example;

import org.apache.camel.builder.RouteBuilder;

/** Keeps a copy of the shop's orders, less the cancelled ones, and tells the application of each change. */
public class ShopRoutes extends RouteBuilder {
    @Override
    public void configure() {
        from("cdc-postgres:shop?url={{source.url}}&tables=orders")
                .to("cdc-filter:where?table=orders&keep=${body[status]} != 'cancelled'")
                .to("cdc-jdbc:warehouse?url={{target.url}}")
                .to("cdc-each:direct:orders");

        from("direct:orders").log("${header.CamelCdcOperation} of order ${body[id]}");
    }
}
