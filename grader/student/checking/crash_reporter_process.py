"""The witness's whole program: turns Python's dying stack dump into one message.

It reads three lines (how the student's files start in a dump, what to say of a timeout, and what
of a crash), and then the dump, if one ever comes.
"""

import sys

if __name__ == "__main__":
    lines, out = sys.stdin.buffer, sys.stdout.buffer
    folder, timed_out, crashed = (lines.readline().rstrip() for _line in range(3))
    dump = b""
    for line in lines:
        dump += line
        if place := line.partition(folder)[2]:
            heading = place.strip().replace(b'", line ', b":").replace(b" in ", b"  ")
            message = timed_out if dump.startswith(b"Timeout") else crashed
            dump = b"\n\n" + heading + message.replace(b"\t", b"\n") + b"\n"
            break
    out.write(dump)
    out.flush()
    lines.read()  # a closed pipe would cut the dump short, and change how Python ends
