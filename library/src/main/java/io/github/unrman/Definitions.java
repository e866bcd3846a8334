package io.github.unrman;

import io.github.unrman.model.schema.Schema;
import java.util.Map;

/**
 * What some objects are, and how to make them again.
 *
 * @param schemas the objects as data, by container. A database without containers has one, with an empty name
 * @param ddl a SQL*Plus script that makes them, in an order that runs
 * @param omissions how many things are missing from the dictionary or cannot be written. Each is a comment in the script
 */
public record Definitions(Map<String, Schema> schemas, String ddl, int omissions) {}
