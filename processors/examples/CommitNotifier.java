import com.datamirror.ts.target.publication.userexit.SubscriptionEventIF;
import com.datamirror.ts.target.publication.userexit.SubscriptionEventPublisherIF;
import com.datamirror.ts.target.publication.userexit.SubscriptionUserExitIF;
import com.datamirror.ts.target.publication.userexit.UserExitException;
import dev.spoor.exit.iidr.CommitEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * Appends a line to the file that the parameter names, once a source transaction is visible on the target: its position,
 * its id and its time. After a crash a line may come twice, with the same position.
 */
public class CommitNotifier implements SubscriptionUserExitIF {
    private Path file;

    /** It subscribes to nothing, and so gets AFTER_COMMIT. */
    @Override
    public void init(SubscriptionEventPublisherIF publisher) throws UserExitException {
        file = Path.of(publisher.getParameter());
        if (!file.isAbsolute()) {
            throw new UserExitException("Give the file's whole path, as in parameter={{spoor.home}}/commits.log");
        }
    }

    @Override
    public boolean processSubscriptionEvent(SubscriptionEventIF event) throws UserExitException {
        CommitEvent commit = (CommitEvent) event;
        String line = commit.getPosition() + " " + commit.getCommitID() + " "
                + commit.getCommitTimeStamp().toInstant() + "\n";
        try {
            Files.writeString(file, line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            return true;
        } catch (IOException e) {
            throw new UserExitException("Cannot write to " + file + ". Check its folder and its rights", e);
        }
    }

    @Override
    public void finish() {}
}
