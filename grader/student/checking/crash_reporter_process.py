"""The crash reporter's program, which turns the stack dump of a dying Python into one message.

It first reads three lines: the path prefix of the student's files, the message for a timeout, and
the message for a crash. Then it reads the dump, if one ever comes.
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
