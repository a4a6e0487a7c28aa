"""A relay on loopback that cuts a connection mid-stream.

It is a process of its own, since a driver may hold Python's lock while it waits.
"""

import socket
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress


@contextmanager
def cut_after(size, port):
    """A port that leads to a server's, until so many bytes have come back on a connection."""
    command = [sys.executable, __file__, str(size), str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield int(process.stdout.readline())
        finally:
            process.kill()


def relay(origin, destination, most):
    destination.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    with suppress(OSError):
        while most > 0 and (data := origin.recv(min(most, 2**16))):
            destination.sendall(data)
            most -= len(data)
    for end in (origin, destination):
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)


def serve(size, port):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        print(listener.getsockname()[1], flush=True)
        while True:
            client, server = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
            for way in ((client, server, sys.maxsize), (server, client, size)):
                threading.Thread(target=relay, args=way, daemon=True).start()


if __name__ == "__main__":
    serve(*map(int, sys.argv[1:]))
