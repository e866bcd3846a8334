package io.github.unrman.live;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How sessions reach a server. What is null is left as it would be.
 *
 * @param timeout the longest wait for a connection, and for any answer
 * @param fetchRows how many rows of a table come in one answer
 */
public record Connecting(
        @Nullable SshLogin ssh,
        @Nullable Duration timeout,
        @Nullable Integer fetchRows) {}
