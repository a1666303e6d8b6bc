# range 1 50, attempts 3
import random

again = "y"
while again == "y":
    number = random.randint(1, 50)
    print("You have 3 tries")
    tries = 0
    while tries < 3:
        text = input("1-50: ")
        if not text.isdecimal():
            continue
        tries += 1
        if int(text) == number:
            print("Win")
            break
        print("Too low" if int(text) < number else "Too high")
    again = input("Do you want to continue? ")
