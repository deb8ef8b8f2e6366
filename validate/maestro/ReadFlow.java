import java.nio.file.Path;
import maestro.orchestra.yaml.YamlCommandReader;

/** Prints each line of a flow's travels as Maestro reads it: speed, its own length, and both ends. */
public class ReadFlow {
  public static void main(String[] args) {
    for (var command : YamlCommandReader.INSTANCE.readCommands(Path.of(args[0]))) {
      var travel = command.getTravelCommand();
      for (int i = 1; travel != null && i < travel.getPoints().size(); i++) {
        var from = travel.getPoints().get(i - 1);
        var to = travel.getPoints().get(i);
        System.out.printf(
            "%s %s %s %s %s %s%n",
            travel.getSpeedMPS(), from.getDistanceInMeters(to),
            from.getLatitude(), from.getLongitude(), to.getLatitude(), to.getLongitude());
      }
    }
  }
}
