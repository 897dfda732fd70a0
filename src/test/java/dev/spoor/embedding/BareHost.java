package dev.spoor.embedding;

import dev.spoor.admin.Status;
import dev.spoor.camel.SpoorOperations;
import java.util.Objects;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** A host application that takes a home and routes, each of URIs with spaces between, and prints why each fails. */
final class BareHost {
    private BareHost() {}

    public static void main(String[] arguments) throws Exception {
        for (int i = 1; i < arguments.length; i++) {
            String[] uris = arguments[i].split(" ", 2);
            try (CamelContext context = new DefaultCamelContext()) {
                context.getPropertiesComponent().addInitialProperty(SpoorOperations.HOME, arguments[0]);
                context.getPropertiesComponent().addInitialProperty(SpoorOperations.UNTIL_CAUGHT_UP, "true");
                RouteBuilder.addRoutes(context, route -> route.from(uris[0]).to(uris[1].split(" ", -1)));
                context.start();
                System.out.println(outcome(new SpoorOperations(context)));
            } catch (RuntimeException failure) {
                System.out.println(ExceptionUtils.getRootCause(failure).getMessage());
            }
        }
    }

    private static String outcome(SpoorOperations operations) throws InterruptedException {
        Status status;
        do {
            Thread.sleep(10);
            status = operations.status().get(0);
        } while (status.error() == null && status.state() != Status.State.STOPPED);
        return Objects.toString(status.error(), "caught up");
    }
}
