/** Sources and outputs in S3 and in stores like it. The library loads this only for a name that starts with s3://. */
@NullMarked
package io.github.unrman.s3;

import org.jspecify.annotations.NullMarked;
