package dev.spoor.sink;

/** A database's stored procedures. */
public interface Procedures {}
