package example;

import org.apache.camel.builder.LambdaRouteBuilder;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** Keeps a copy of the shop's orders in the application's own database. */
@SpringBootApplication
public class Shop {
    public static void main(String[] arguments) {
        SpringApplication.run(Shop.class, arguments);
    }

    @Bean
    LambdaRouteBuilder orders() {
        return route -> route.from("cdc-postgres:shop?url={{source.url}}&tables=orders")
                .to("cdc-filter:keepDeleted")
                .to("cdc-exit:java:example.UpperCase?parameter=status")
                .to("cdc-exit:procedure:note_status?events=afterInsert,afterUpdate")
                .to("cdc-jdbc:warehouse?dataSource=#dataSource");
    }
}
