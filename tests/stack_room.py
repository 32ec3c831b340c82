"""Keeps CPython from mapping and unmapping memory in the middle of a page, which costs a tenth of its time.

CPython keeps frames in blocks of 16 kB, and gives a block back to the system as soon as it is empty. Django's
calls go deep enough to cross from one block to the next thousands of times a second. A frame that is too
large for a block gets one of the next power of two, and the calls beneath it use the rest.
"""

# A megabyte of pointers, which leaves almost another. Memory that no frame reaches is never touched.
STACK_SLOTS = 2**17


def with_stack_room(function):
    """Return a function that calls this one at the start of a large block of frames."""

    def call(*arguments):
        return function(*arguments)

    call.__code__ = call.__code__.replace(co_stacksize=STACK_SLOTS)
    return call
