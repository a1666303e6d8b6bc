# range 1 100, attempts 7
import math
import random


def number(prompt):
    while True:
        try:
            return int(input(prompt))
        except ValueError:
            print("Not a number")


lower = number("Enter lower bound: ")
upper = number("Enter upper bound: ")
x = random.randint(lower, upper)
chances = round(math.log(upper - lower + 1, 2))
print("You've only", chances, "chances to guess the integer!")
for count in range(1, chances + 1):
    guess = number("Guess a number: ")
    if x == guess:
        print("Congratulations, you did it in", count, "try")
        break
    print("You guessed too small!" if x > guess else "You guessed too high!")
else:
    print("The number is", x)
