package dev.spoor.testing;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * An empty source, an empty target and a route between them that has not run yet.
 *
 * <pre>
 * &#64;EachMySql
 * void rowsArrive(Engine engine) {
 *     try (Link link = Link.between(engine, Engine.POSTGRES)) { ... }
 * }
 * </pre>
 */
public record Link(Database source, Database target, Replication replication) implements AutoCloseable {
    public static Link between(Engine from, Engine to) {
        return between(from.source(), to.target());
    }

    public static Link between(Server from, Server to) {
        Database source = from.createDatabase();
        Database target = to.createDatabase();
        return new Link(source, target, Replication.between(source, target));
    }

    public void mustEndEqual() {
        replication.mustCatchUp();
        assertThat(source.differencesFrom(target)).isEmpty();
    }

    @Override
    public void close() {
        replication.close();
        source.close();
        target.close();
    }
}
