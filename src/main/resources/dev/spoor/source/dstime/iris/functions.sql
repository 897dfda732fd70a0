-- The bodies hold no apostrophe, semicolon or question mark, so that SQL tools pass them on whole.
-- Spoor keeps notes in ^spoorCdc(class, kind, name). Lists are joined by $char(1).

CREATE FUNCTION spoor_cdc.functionsVersion() RETURNS INTEGER PROCEDURE LANGUAGE OBJECTSCRIPT
{
  quit 1
};

-- Held until the connection ends.
CREATE FUNCTION spoor_cdc.takeLease(className VARCHAR(255)) RETURNS INTEGER PROCEDURE LANGUAGE OBJECTSCRIPT
{
  lock +^spoorLease(className):0
  quit $test
};

-- Makes a marker pending for each class that reads it, and only then removes it.
-- A witness that is inserted again shows that its table was emptied.
CREATE FUNCTION spoor_cdc.claimMarkers(className VARCHAR(255), readers VARCHAR(32000), most INTEGER)
RETURNS INTEGER PROCEDURE LANGUAGE OBJECTSCRIPT
{
  set claimed = 0, bucket = $order(^OBJ.DSTIME(className, ""))
  while $length(bucket), claimed < most {
    set id = $order(^OBJ.DSTIME(className, bucket, ""))
    while $length(id), claimed < most {
      if (id = "||spoor") = 0 {
        set code = $get(^OBJ.DSTIME(className, bucket, id), 0), n = $length(readers, $char(1))
        while n {
          set reader = $piece(readers, $char(1), n), n = n - 1
          if code = 1, $data(^spoorCdc(reader, "witness", id)) { set ^spoorCdc(reader, "state", "lost") = "emptied" }
          set ^spoorCdc(reader, "pending", id) = $increment(^spoorCdc) _ " " _ code
        }
        kill ^OBJ.DSTIME(className, bucket, id)
        set claimed = claimed + 1
      }
      set id = $order(^OBJ.DSTIME(className, bucket, id))
    }
    set bucket = $order(^OBJ.DSTIME(className, bucket))
  }
  quit claimed
};

-- The canary is a marker for an id that no row can have. Tells whether it was there.
CREATE FUNCTION spoor_cdc.canary(className VARCHAR(255), task VARCHAR(10)) RETURNS INTEGER PROCEDURE LANGUAGE OBJECTSCRIPT
{
  set found = $data(^OBJ.DSTIME(className, 0, "||spoor"))
  if task = "plant" { set ^OBJ.DSTIME(className, 0, "||spoor") = 2 }
  if task = "remove" { kill ^OBJ.DSTIME(className, 0, "||spoor") }
  quit found
};

CREATE FUNCTION spoor_cdc.makePending(className VARCHAR(255), ids VARCHAR(64000)) RETURNS INTEGER PROCEDURE LANGUAGE OBJECTSCRIPT
{
  set n = $length(ids, $char(1))
  while n {
    set id = $piece(ids, $char(1), n), n = n - 1
    if $data(^spoorCdc(className, "pending", id)) = 0 { set ^spoorCdc(className, "pending", id) = $increment(^spoorCdc) _ " 0" }
  }
  quit 1
};

-- Takes ids, each followed by its claim. A row that was claimed again stays pending.
CREATE FUNCTION spoor_cdc.acknowledge(className VARCHAR(255), claims VARCHAR(64000)) RETURNS INTEGER PROCEDURE LANGUAGE OBJECTSCRIPT
{
  set n = $length(claims, $char(1))
  while n > 1 {
    set id = $piece(claims, $char(1), n - 1), claim = $piece(claims, $char(1), n), n = n - 2
    if $get(^spoorCdc(className, "pending", id)) = claim { kill ^spoorCdc(className, "pending", id) }
  }
  quit 1
};

-- Gives a digit for each id: 1 if it got the lock.
CREATE FUNCTION spoor_cdc.lockRows(className VARCHAR(255), ids VARCHAR(64000), isShared INTEGER)
RETURNS VARCHAR(1000) PROCEDURE LANGUAGE OBJECTSCRIPT
{
  set got = "", n = $length(ids, $char(1))
  while n {
    set got = ($classmethod(className, "%LockId", $piece(ids, $char(1), n), isShared) = 1) _ got, n = n - 1
  }
  quit got
};

CREATE FUNCTION spoor_cdc.unlockRows(className VARCHAR(255), ids VARCHAR(64000), isShared INTEGER)
RETURNS INTEGER PROCEDURE LANGUAGE OBJECTSCRIPT
{
  set n = $length(ids, $char(1))
  while n {
    do $classmethod(className, "%UnlockId", $piece(ids, $char(1), n), isShared, 1)
    set n = n - 1
  }
  quit 1
};

CREATE FUNCTION spoor_cdc.getNote(className VARCHAR(255), kind VARCHAR(10), noteName VARCHAR(512))
RETURNS VARCHAR(512) PROCEDURE LANGUAGE OBJECTSCRIPT
{
  quit $get(^spoorCdc(className, kind, noteName))
};

-- With no value it removes the note, and with no name all of its kind.
CREATE FUNCTION spoor_cdc.putNote(className VARCHAR(255), kind VARCHAR(10), noteName VARCHAR(512), noteValue VARCHAR(512))
RETURNS INTEGER PROCEDURE LANGUAGE OBJECTSCRIPT
{
  if noteName = "" {
    kill ^spoorCdc(className, kind)
    quit 1
  }
  if noteValue = "" { kill ^spoorCdc(className, kind, noteName) } else { set ^spoorCdc(className, kind, noteName) = noteValue }
  quit 1
};

-- Gives names, each followed by its value.
CREATE FUNCTION spoor_cdc.listNotes(className VARCHAR(255), kind VARCHAR(10), afterName VARCHAR(512), most INTEGER)
RETURNS VARCHAR(64000) PROCEDURE LANGUAGE OBJECTSCRIPT
{
  set notes = "", name = $order(^spoorCdc(className, kind, afterName))
  while $length(name), most > 0 {
    set notes = notes _ name _ $char(1) _ ^spoorCdc(className, kind, name) _ $char(1), most = most - 1
    set name = $order(^spoorCdc(className, kind, name))
  }
  quit notes
};

CREATE FUNCTION spoor_cdc.listClasses() RETURNS VARCHAR(64000) PROCEDURE LANGUAGE OBJECTSCRIPT
{
  set names = "", name = $order(^spoorCdc(""))
  while $length(name) { set names = names _ name _ $char(1), name = $order(^spoorCdc(name)) }
  quit names
};

-- The roll call after a copy. This remembers the ids that the copy had; with none, it forgets them.
CREATE FUNCTION spoor_cdc.noteCopied(className VARCHAR(255), ids VARCHAR(64000)) RETURNS INTEGER PROCEDURE LANGUAGE OBJECTSCRIPT
{
  if ids = "" {
    kill ^||spoorCopied(className)
    quit 1
  }
  set n = $length(ids, $char(1))
  while n { set ^||spoorCopied(className, $piece(ids, $char(1), n)) = 1, n = n - 1 }
  quit 1
};

CREATE FUNCTION spoor_cdc.openRoll(className VARCHAR(255), sqlText VARCHAR(1000)) RETURNS INTEGER PROCEDURE LANGUAGE OBJECTSCRIPT
{
  set roll = ##class(%SQL.Statement).%ExecDirect(, sqlText), %spoorRoll(className) = roll
  quit roll.%SQLCODE
};

-- Lists more ids, while no transaction has a row of the table, and makes those pending that the copy lacked.
-- Gives 0 if there are more, 1 if a transaction is in the way, 100 at the end, and else an SQLCODE.
CREATE FUNCTION spoor_cdc.callRoll(className VARCHAR(255), most INTEGER) RETURNS INTEGER PROCEDURE LANGUAGE OBJECTSCRIPT
{
  set roll = %spoorRoll(className)
  if ($classmethod(className, "%LockExtent", 1) = 1) = 0 { quit 1 }
  while most > 0, roll.%Next() {
    set id = roll.%GetData(1), most = most - 1
    if $data(^||spoorCopied(className, id)) = 0, $data(^spoorCdc(className, "pending", id)) = 0 {
      set ^spoorCdc(className, "pending", id) = $increment(^spoorCdc) _ " 0"
    }
  }
  do $classmethod(className, "%UnlockExtent", 1, 1)
  quit roll.%SQLCODE
};
