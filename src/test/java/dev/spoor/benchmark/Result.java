package dev.spoor.benchmark;

import dev.spoor.testing.Database;
import java.util.function.DoubleSupplier;

/**
 * One run of one workload.
 *
 * @param decoding the seconds that the source takes just to decode the backlog, with nothing sent
 */
record Result(String serverVersion, double decoding, Side builtIn, Side spoor) {
    /**
     * The seconds of one side. All but {@code startUp} are of the whole drain, its start-up included.
     *
     * @param startUp what the same action takes with no backlog
     * @param ownCpu of the replicator's own process, which the built-in does not have
     */
    record Side(double raw, double startUp, double sourceCpu, double targetCpu, double ownCpu) {
        /** Times a drain, which gives its own seconds. */
        static Side of(DoubleSupplier drain, double startUp, Database source, Database target) {
            double sourceCpu = cpuOf(source);
            double targetCpu = cpuOf(target);
            double ownCpu = CpuSeconds.ofEndedChildren();
            double raw = drain.getAsDouble();
            return new Side(
                    raw,
                    startUp,
                    cpuOf(source) - sourceCpu,
                    cpuOf(target) - targetCpu,
                    CpuSeconds.ofEndedChildren() - ownCpu);
        }

        private static double cpuOf(Database database) {
            return CpuSeconds.ofServer(database.server().pid());
        }

        double net() {
            return raw - startUp;
        }
    }
}
