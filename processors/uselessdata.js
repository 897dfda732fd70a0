// Keeps junk off the target. A row is junk if any of its text values matches the rule.
//
//   rule   the text to look for; required
//   type   where to look for it: starts (the default), contains, ends or equals
//
// A row that turns into junk leaves the target, and one that turns clean arrives: keepRows sees to that.

const RowChangeData = com.kingbase.flysync.replicator.dbms.RowChangeData;

const TYPES = ["starts", "contains", "ends", "equals"];

var rule;
var type;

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
  type = String(filterProperties.getString("type") ?? "").trim().toLowerCase() || "starts";
  if (!TYPES.includes(type)) {
    throw `The option type cannot be '${type}'. It takes ${TYPES.join(", ")}.`;
  }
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
  return !row.hasText(type, rule);
}
