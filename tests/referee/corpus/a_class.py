# range 1 100, attempts 7
import random
import sys
from dataclasses import dataclass


@dataclass
class Game:
    target: int
    lives: int = 7

    def read(self):
        while True:
            try:
                number = int(input(f"[{self.lives} lives left] > "))
                if number in range(1, 101):
                    return number
            except ValueError:
                pass
            print("Eh?")

    def run(self):
        while self.lives > 0:
            gap = self.read() - self.target
            if gap == 0:
                sys.exit("\033[32mYou win 🎉\033[0m")
            self.lives -= 1
            print("My number is bigger" if gap < 0 else "My number is smaller")
        print("Dead! I had", self.target)


if __name__ == "__main__":
    print("From 1 to 100.")
    Game(random.randrange(1, 101)).run()
