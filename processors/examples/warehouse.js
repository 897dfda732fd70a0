// Moves every table to another schema, and leaves rows out whose state is "draft".

var schema;

function prepare() {
  schema = filterProperties.getString("schema") ?? "dw";
}

function filter(event) {
  for (var data of event.getData()) {
    if (data instanceof com.kingbase.flysync.replicator.dbms.RowChangeData) {
      for (var change of data.getRowChanges()) {
        change.setSchemaName(schema);
        change.keepRows(isNoDraft);
      }
    }
  }
}

function isNoDraft(row, specs) {
  for (var c = 0; c < specs.size(); c++) {
    if (specs.get(c).getName() == "state") {
      return row.get(c).getValue() != "draft";
    }
  }
  return true;
}
