import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Scanner;
import weka.classifiers.trees.J48;
import weka.core.Attribute;
import weka.core.FastVector;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Version;

/** Weka's J48, at its defaults, as a learner. learners.py describes the requests. */
public class Weka {
  static Instances rows;
  static double[] folds;

  static String load(String[] words) throws Exception {
    int nRows = Integer.parseInt(words[1]), nColumns = words.length - 2;
    FastVector attributes = new FastVector();
    for (int column = 0; column < nColumns; column++) {
      FastVector levels = new FastVector();
      while (levels.size() < Integer.parseInt(words[column + 2])) {
        levels.addElement("v" + levels.size());
      }
      String name = "x" + column;
      attributes.addElement(levels.size() > 0 ? new Attribute(name, levels) : new Attribute(name));
    }
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(Path.of("table.bin")));
    DoubleBuffer cells = bytes.order(ByteOrder.nativeOrder()).asDoubleBuffer();
    rows = new Instances("table", attributes, nRows);
    rows.setClassIndex(nColumns - 1);
    folds = new double[nRows];
    for (int row = 0; row < nRows; row++) {
      double[] values = new double[nColumns];
      for (int column = 0; column < nColumns; column++) {
        values[column] = cells.get(column * nRows + row);
      }
      rows.add(new Instance(1, values));
      folds[row] = cells.get(nColumns * nRows + row);
    }
    return "0";
  }

  static String grow() throws Exception {
    J48 tree = new J48();
    long start = System.nanoTime();
    tree.buildClassifier(rows);
    return (System.nanoTime() - start) / 1e9 + " " + tree.measureNumLeaves();
  }

  static String score(int fold) throws Exception {
    Instances training = new Instances(rows, 0);
    for (int row = 0; row < folds.length; row++) {
      if (folds[row] != fold) training.add(rows.instance(row));
    }
    J48 tree = new J48();
    tree.buildClassifier(training);
    StringBuilder reply = new StringBuilder().append(tree.measureNumLeaves());
    for (int row = 0; row < folds.length; row++) {
      if (folds[row] == fold) reply.append(' ').append(tree.classifyInstance(rows.instance(row)));
    }
    return reply.toString();
  }

  static String tidy() {
    System.gc();
    return "0";
  }

  public static void main(String[] arguments) throws Exception {
    System.out.println("Weka " + Version.VERSION + " on Java " + Runtime.version().feature());
    for (Scanner requests = new Scanner(System.in); requests.hasNextLine(); ) {
      String[] words = requests.nextLine().split(" ");
      System.out.println(
          switch (words[0]) {
            case "load" -> load(words);
            case "grow" -> grow();
            case "score" -> score(Integer.parseInt(words[1]));
            default -> tidy();
          });
    }
  }
}
