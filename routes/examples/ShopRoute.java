import org.apache.camel.builder.RouteBuilder;

/** The route of shop.yaml, in Java. To use it, put it in routes/ in that file's place. */
public class ShopRoute extends RouteBuilder {
    @Override
    public void configure() {
        from("cdc-postgres:shop?url=RAW({{source.url}})&tables=public.*")
                .routeId("shop")
                .to("cdc-filter:uselessdata?rule=0000")
                .to("cdc-jdbc:warehouse?url=RAW({{target.url}})");
    }
}
