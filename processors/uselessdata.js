// Keeps junk off the target. A row is junk if any of its text values matches the rule.
//
//   rule   the text to look for; required
//   type   where to look for it: starts (the default), contains, ends or equals
//
// A row that turns into junk leaves the target, and one that turns clean arrives: keepRows sees to that.

const RowChangeData = com.kingbase.flysync.replicator.dbms.RowChangeData;

var rule;

const TESTS = {
  starts: (text) => text.startsWith(rule),
  contains: (text) => text.contains(rule),
  ends: (text) => text.endsWith(rule),
  equals: (text) => text.equals(rule),
};

var matches;

function prepare() {
  for (var option of filterProperties.keyNames()) {
    if (option != "rule" && option != "type") {
      throw `uselessdata has no option '${option}'. Its options are rule and type.`;
    }
  }
  rule = filterProperties.getString("rule");
  if (rule == null || rule.isEmpty()) {
    throw "The rule is empty, so every row would be junk. Set the option rule, as in uselessdata?rule=0000.";
  }
  const type = String(filterProperties.getString("type") ?? "").trim().toLowerCase() || "starts";
  if (!Object.keys(TESTS).includes(type)) {
    throw `The option type cannot be '${type}'. It takes ${Object.keys(TESTS).join(", ")}.`;
  }
  matches = TESTS[type];
}

function filter(event) {
  const data = event.getData();
  for (var i = 0; i < data.size(); i++) {
    if (data.get(i) instanceof RowChangeData) {
      var changes = data.get(i).getRowChanges();
      for (var j = 0; j < changes.size(); j++) {
        changes.get(j).keepRows(isClean);
      }
    }
  }
}

function isClean(row) {
  return !row.someText(matches);
}
