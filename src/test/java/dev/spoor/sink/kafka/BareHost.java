package dev.spoor.sink.kafka;

import org.apache.camel.CamelContext;
import org.apache.camel.ResolveEndpointFailedException;
import org.apache.camel.impl.DefaultCamelContext;

/** A host application that asks for an endpoint, and prints why it gets none. */
final class BareHost {
    private BareHost() {}

    public static void main(String[] arguments) throws Exception {
        try (CamelContext context = new DefaultCamelContext()) {
            context.getEndpoint(arguments[0]);
        } catch (ResolveEndpointFailedException failure) {
            System.out.println(failure.getCause().getMessage());
        }
    }
}
