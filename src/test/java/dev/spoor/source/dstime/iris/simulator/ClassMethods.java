package dev.spoor.source.dstime.iris.simulator;

import java.util.List;

/** The methods that the compiler gives a persistent class, as Caché has them: with no argument for a time-out. */
final class ClassMethods {
    private static final String OK = "1";
    private static final String NO_LOCK = "0 ERROR #5804";

    private ClassMethods() {}

    /** The call is the class, the method, and then its arguments. */
    static String call(Job job, List<String> call) {
        PersistentClass type = job.server().classNamed(call.get(0));
        List<String> arguments = call.subList(2, call.size());
        switch (call.get(1) + "/" + arguments.size()) {
            case "%LockId/2" -> {
                return lock(job, type.rowNode(arguments.get(0)), arguments.get(1));
            }
            case "%LockExtent/1" -> {
                return lock(job, type.extentNode(), arguments.get(0));
            }
            case "%UnlockId/3" -> unlock(job, type.rowNode(arguments.get(0)), arguments.get(1), arguments.get(2));
            case "%UnlockExtent/2" -> unlock(job, type.extentNode(), arguments.get(0), arguments.get(1));
            case "%KillExtent/0" -> {
                job.server().truncate(type);
                job.server().kill(Simulator.MARKERS, type.name());
            }
            default -> throw new SqlError(SqlError.FATAL, "<METHOD DOES NOT EXIST> " + call.get(1));
        }
        return OK;
    }

    private static String lock(Job job, List<String> node, String shared) {
        return job.lock(node, shared.equals("1"), job.lockTimeoutSeconds) ? OK : NO_LOCK;
    }

    private static void unlock(Job job, List<String> node, String shared, String immediately) {
        job.unlock(node, shared.equals("1"), immediately.equals("1"));
    }
}
