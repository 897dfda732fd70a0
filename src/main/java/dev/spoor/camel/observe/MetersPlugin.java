package dev.spoor.camel.observe;

import org.apache.camel.CamelContext;
import org.apache.camel.spi.ContextServicePlugin;
import org.apache.camel.support.LifecycleStrategySupport;

/** Gives a host application's {@code MeterRegistry} Spoor's meters. It names no class of Micrometer's, which may be absent. */
public final class MetersPlugin implements ContextServicePlugin {
    @Override
    public void load(CamelContext context) {
        context.addLifecycleStrategy(new LifecycleStrategySupport() {
            private boolean bound;

            @Override
            public void onContextStarted(CamelContext same) {
                if (!bound
                        && context.getClassResolver().resolveClass("io.micrometer.core.instrument.MeterRegistry")
                                != null) {
                    SpoorMeters.bindToBeans(context);
                }
                bound = true;
            }
        });
    }
}
