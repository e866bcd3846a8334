package io.github.unrman;

import java.util.List;

/**
 * The outcome of checking a backup.
 *
 * @param tables the tables that own damaged blocks or lack any, by their full names
 * @param tablesUnknown why there may be more such tables, if so
 */
public record Verdict(Damage damage, List<String> tables, List<String> tablesUnknown) {}
