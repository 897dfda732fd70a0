package dev.spoor.benchmark;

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
        double net() {
            return raw - startUp;
        }
    }
}
