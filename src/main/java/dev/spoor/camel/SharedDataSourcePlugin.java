package dev.spoor.camel;

import java.util.Map;
import java.util.Set;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.apache.camel.spi.BeanRepository;
import org.apache.camel.spi.ContextServicePlugin;
import org.apache.camel.spi.Registry;
import org.apache.camel.support.DefaultRegistry;
import org.apache.camel.support.LifecycleStrategySupport;
import org.jspecify.annotations.Nullable;

/** Puts {@code cdcShared} in the registry of every Camel context: a hook route may be made before any step of Spoor's. */
public final class SharedDataSourcePlugin implements ContextServicePlugin {
    @Override
    public void load(CamelContext context) {
        // By now the context may still get another registry.
        context.addLifecycleStrategy(new LifecycleStrategySupport() {
            @Override
            public void onContextInitializing(CamelContext same) {
                register(context.getRegistry());
            }

            @Override
            public void onComponentAdd(String name, Component component) {
                if (name.equals("sql") || name.equals("jdbc")) {
                    register(context.getRegistry());
                }
            }
        });
    }

    private static synchronized void register(Registry registry) {
        if (registry.lookupByName(SharedDataSource.NAME) != null) {
            return;
        }
        if (registry instanceof DefaultRegistry layered) {
            layered.addBeanRepository(new ByNameOnly());
        } else {
            registry.bind(SharedDataSource.NAME, new SharedDataSource());
        }
    }

    /** A second DataSource would keep Camel from autowiring the application's own. */
    private static final class ByNameOnly implements BeanRepository {
        private final SharedDataSource shared = new SharedDataSource();

        @Override
        public @Nullable Object lookupByName(String name) {
            return lookupByNameAndType(name, Object.class);
        }

        @Override
        public <T> @Nullable T lookupByNameAndType(String name, Class<T> type) {
            return SharedDataSource.NAME.equals(name) && type.isInstance(shared) ? type.cast(shared) : null;
        }

        @Override
        public <T> Map<String, T> findByTypeWithName(Class<T> type) {
            return Map.of();
        }

        @Override
        public <T> Set<T> findByType(Class<T> type) {
            return Set.of();
        }
    }
}
